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
      error.h: &errors A call throws at once, or the next wait does. See [errors](/errors.md).
    Algorithms: {}
    Containers:
      buffer.h: It never waits. See [containers](/memory.md#containers).
      "*_vector.h": See [when each container waits](/memory.md#containers).
    Memory:
      memory_resource.h: It never waits on the host. See [scratch](/memory.md#scratch).
      device_ptr.h: &inert It queues no work, and waits only if the host uses it to read or write device memory.
      device_reference.h: *inert
      universal_ptr.h: It never waits, so synchronize before the host reads what queued work writes.
      addressof.h: *inert
      device_*: &allocates It is not ordered by a stream, and freeing device memory [may wait](/memory.md#containers).
      universal_allocator.h: *allocates
      allocate_unique.h: *allocates
      memory.h: *allocates
      per_device_resource.h: *allocates
      mr/*: *allocates
    Iterators:
      iterator/*: *inert
      advance.h: *inert
      distance.h: *inert
    Random numbers:
      random*: &plain It runs where it is called, on the host or in a kernel, and queues nothing.
    Several nodes:
      mpi/error.h: See [how a failure is shared](/mpi.md#failure).
      mpi/gpu_aware.h: It queues nothing, and is not collective.
      mpi*: "[Every call is collective, and blocks](/mpi.md#every-call-is-collective-and-blocks), under any policy."
    Vocabulary:
      by.h: *plain
      complex*: *plain
      functional*: *plain
      pair.h: *plain
      tuple.h: *plain
      zip_function.h: *plain
      type_traits/*: &static It is settled at compile time.
      version.h: *static
    Thrust's systems:
      system*error*: *errors
      system/*: It behaves as [what it stands for](/porting.md#systems-and-macros).
