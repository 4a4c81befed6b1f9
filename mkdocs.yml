# `./run docs` builds the site. docs/tools/hooks.py adds the reference, the table of algorithms and the changelog.
site_name: Impulse
site_dir: build/docs/site
strict: true
hooks: [docs/tools/hooks.py]
watch: [include, CHANGELOG.md]
exclude_docs: |
  /snippets/
  /tools/

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Guide:
      - index.md
      - getting-started.md
      - installing.md
      - asynchrony.md
      - plans.md
      - algorithms.md
      - memory.md
      - errors.md
      - porting.md
      - mpi.md
      - benchmarks.md
      - architecture.md
  - Table of algorithms: algorithm-table.md
  - Reference:
      - reference/index.md
  - Changelog: changelog.md

theme:
  name: material
  font: false
  icon:
    logo: material/pulse
  features:
    - content.code.copy
    - navigation.footer
    - navigation.prune
    - navigation.tabs
    - search.highlight
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-night, name: Dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/weather-sunny, name: Light }
extra_css: [assets/site.css]

plugins:
  - offline
  - search:
      # An underscore separates nothing, so that par_nosync is one word.
      separator: '[\s\-,:;!=\[\](){}"`/&*]+|\.(?!\d)|&[lg]t;'

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true }

extra:
  generator: false
  polyfills: [assets/iframe-worker.js]

  # The sections of the reference. Each pattern of headers has what its entries say about waiting, where the survey of
  # the algorithms does not.
  reference:
    Execution:
      execution_policy.h: See [which calls wait under each policy](/asynchrony.md#par-par_nosync-and-par_eager).
      stream.h: Only `synchronize` waits. See [how streams order work](/asynchrony.md#how-streams-order-work).
      deferred.h: Only `get()`, a conversion or a blocking policy waits. See [deferred results](/asynchrony.md#deferred-results).
      plan.h: Neither compiling nor launching waits for queued work. See [plans and graphs](/plans.md).
      no_wait_scope.h: It never waits. See [finding a hidden wait](/asynchrony.md#finding-a-hidden-wait).
      error.h: A call throws at once, or the next wait does. See [errors](/errors.md).
    Algorithms: {}
    Containers and memory:
      buffer.h: It never waits. See [containers](/memory.md#containers).
      "*_vector.h": See [when each container waits](/memory.md#containers).
      device_*.h: Reading or writing device memory from the host [waits](/asynchrony.md#the-waits-that-remain).
      memory_resource.h: It never waits on the host. See [scratch](/memory.md#scratch).
    Iterators:
      iterator/*: &inert It queues no work, and waits only if the host uses it to read or write device memory.
      advance.h: *inert
      distance.h: *inert
    Vocabulary:
      by.h: *inert
      functional*: *inert
      pair.h: *inert
      tuple.h: *inert
      type_traits/*: It is settled at compile time.
      version.h: It is settled at compile time.
      zip_function.h: *inert
