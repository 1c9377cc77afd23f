# The settings that do not depend on the pages. build_site.py adds the folders and the navigation.
site_name: Weft
use_directory_urls: false # so that the site can be read from disk
strict: true
theme:
  name: null
  search_index_only: true
  static_templates: [search.html]
plugins: [search]
markdown_extensions:
  - sane_lists
  - toc:
      permalink: "#"
