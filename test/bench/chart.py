"""Draws speed-ups as a bar chart, in SVG."""

from html import escape
from typing import Mapping

LEFT, WIDTH, TOP, STEP = 130, 440, 44, 24  # of the bars, in pixels


def draw(speed_ups: Mapping[str, float]) -> str:
    scale = WIDTH / max(speed_ups.values())
    width, height = LEFT + WIDTH + 60, TOP + STEP * len(speed_ups) + 8
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" '
             'font-size="13" fill="#222">',
             f'<rect width="{width}" height="{height}" fill="#fff"/>',
             f'<text x="{LEFT}" y="24" font-weight="bold">Times as fast as mlir-opt 22 or llvm-mc 22</text>']
    for index, (name, ratio) in enumerate(speed_ups.items()):
        y, length = TOP + STEP * index, round(ratio * scale)
        lines += [f'<text x="{LEFT - 8}" y="{y + 13}" text-anchor="end">{escape(name)}</text>',
                  f'<rect x="{LEFT}" y="{y}" width="{length}" height="17" fill="#3a6ea5"/>',
                  f'<text x="{LEFT + length + 6}" y="{y + 13}">{ratio:.1f}×</text>']
    return "\n".join([*lines, "</svg>", ""])
