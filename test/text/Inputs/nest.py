"""Usage: nest.py COUNT TEMPLATE OPEN MIDDLE CLOSE. Prints TEMPLATE with MIDDLE, nested COUNT times, for its '$'."""

import sys

count, template, opening, middle, closing = sys.argv[1:]
print(template.replace("$", opening * int(count) + middle + closing * int(count)))
