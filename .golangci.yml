version: "2"

linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocyclo, lll, misspell, nilerr, revive, rowserrcheck, unconvert, unparam]
  settings:
    lll:
      line-length: 120
    gocyclo:
      min-complexity: 15
    depguard:
      # The manual's Architecture page draws these layers. Each rule covers a folder with all that is in it,
      # so a new package needs no new rule.
      rules:
        core:
          files: ["**/core/**"]
          deny:
            - {pkg: fyne.io, desc: core has no window}
            - {pkg: tangram-workbench/app, desc: &layers "a layer imports only the layers below it"}
            - {pkg: tangram-workbench/widgets, desc: *layers}
            - {pkg: tangram-workbench/assets, desc: the programs pass assets in}
        widgets:
          files: ["**/widgets/**"]
          deny:
            - {pkg: tangram-workbench/app, desc: *layers}
            - {pkg: tangram-workbench/core/store, desc: widgets never save}
        standard-library-only:
          files: ["**/assets/**", "**/app/cmd/dev/**"]
          allow: [$gostd]
        fyne-only-in-the-window:
          files:
            - "**/app/**"
            - "!**/app/internal/window/**"
            - "!**/app/cmd/tangram-workbench/**"
            - "!**/app/internal/web/browsertest/window_test.go" # it compares the page's board with the window's
          deny:
            - {pkg: fyne.io, desc: &nocgo "all but the window builds without cgo"}
            - {pkg: tangram-workbench/widgets, desc: *nocgo}
            - {pkg: tangram-workbench/app/internal/window, desc: *nocgo}
        screens:
          files: ["**/app/internal/window/*/**", "!$test"]
          deny:
            - {pkg: tangram-workbench/app/internal/window/screens, desc: only the shell knows the screens}

        # app/internal, from the top.
        app-front-ends:
          files: ["**/app/internal/window/**", "!$test"]
          deny:
            - {pkg: tangram-workbench/app/internal/cli, desc: *layers}
        app-web:
          files: ["**/app/internal/web/**", "!$test"]
          deny:
            - {pkg: tangram-workbench/app/internal/cli, desc: *layers}
        app-results:
          files: ["**/app/internal/results/**", "!$test"]
          list-mode: lax
          deny: [{pkg: tangram-workbench/app/internal, desc: *layers}]
          allow:
            - tangram-workbench/app/internal/results
            - tangram-workbench/app/internal/answers
            - tangram-workbench/app/internal/workspace
            - tangram-workbench/app/internal/items
            - tangram-workbench/app/internal/files
            - tangram-workbench/app/internal/guard
            - tangram-workbench/app/internal/plural
            - tangram-workbench/app/internal/phrase
        app-answers:
          files: ["**/app/internal/answers/**", "!$test"]
          list-mode: lax
          deny: [{pkg: tangram-workbench/app/internal, desc: *layers}]
          allow:
            - tangram-workbench/app/internal/answers
            - tangram-workbench/app/internal/workspace
            - tangram-workbench/app/internal/items
            - tangram-workbench/app/internal/files
            - tangram-workbench/app/internal/guard
            - tangram-workbench/app/internal/plural
            - tangram-workbench/app/internal/phrase
        app-workspace:
          files: ["**/app/internal/workspace/**", "!$test"]
          list-mode: lax
          deny: [{pkg: tangram-workbench/app/internal, desc: *layers}]
          allow:
            - tangram-workbench/app/internal/workspace
            - tangram-workbench/app/internal/items
            - tangram-workbench/app/internal/files
            - tangram-workbench/app/internal/guard
            - tangram-workbench/app/internal/plural
            - tangram-workbench/app/internal/phrase
        app-items:
          files: ["**/app/internal/items/**", "!$test"]
          list-mode: lax
          deny: [{pkg: tangram-workbench/app/internal, desc: *layers}]
          allow:
            - tangram-workbench/app/internal/items
            - tangram-workbench/app/internal/files
            - tangram-workbench/app/internal/guard
            - tangram-workbench/app/internal/plural
            - tangram-workbench/app/internal/phrase
        app-files:
          files: ["**/app/internal/files/**", "!$test"]
          list-mode: lax
          deny: [{pkg: tangram-workbench/app/internal, desc: *layers}]
          allow:
            - tangram-workbench/app/internal/files
            - tangram-workbench/app/internal/guard
            - tangram-workbench/app/internal/plural
            - tangram-workbench/app/internal/phrase
        app-guard:
          files: ["**/app/internal/{guard,plural,phrase}/**", "!$test"]
          list-mode: lax
          deny: [{pkg: tangram-workbench/app/internal, desc: *layers}]
          allow:
            - tangram-workbench/app/internal/guard

        # core, from the top.
        core-refine-store:
          files: ["**/core/{refine,store}/**", "!$test"]
          deny:
            - {pkg: tangram-workbench/core/refine, desc: *layers}
            - {pkg: tangram-workbench/core/store, desc: *layers}
        core-model-polygons:
          files: ["**/core/{model,polygons}/**", "!$test"]
          deny:
            - {pkg: tangram-workbench/core/refine, desc: *layers}
            - {pkg: tangram-workbench/core/store, desc: *layers}
            - {pkg: tangram-workbench/core/model, desc: *layers}
            - {pkg: tangram-workbench/core/polygons, desc: *layers}
        core-formats-task:
          files: ["**/core/{formats,task}/**", "!$test"]
          deny:
            - {pkg: tangram-workbench/core/refine, desc: *layers}
            - {pkg: tangram-workbench/core/store, desc: *layers}
            - {pkg: tangram-workbench/core/model, desc: *layers}
            - {pkg: tangram-workbench/core/polygons, desc: *layers}
            - {pkg: tangram-workbench/core/formats, desc: *layers}
            - {pkg: tangram-workbench/core/task, desc: *layers}
        core-solver:
          files: ["**/core/solver/**", "!$test"]
          deny:
            - {pkg: tangram-workbench/core/refine, desc: *layers}
            - {pkg: tangram-workbench/core/store, desc: *layers}
            - {pkg: tangram-workbench/core/model, desc: *layers}
            - {pkg: tangram-workbench/core/polygons, desc: *layers}
            - {pkg: tangram-workbench/core/formats, desc: *layers}
            - {pkg: tangram-workbench/core/task, desc: *layers}
        core-score-fit-render-edit:
          files: ["**/core/{score,fit,render,edit}/**", "!$test"]
          list-mode: lax
          deny: [{pkg: tangram-workbench/core, desc: *layers}]
          allow:
            - tangram-workbench/core/tangram
            - tangram-workbench/core/geom
            - tangram-workbench/core/stats
            - tangram-workbench/core/internal
        core-tangram:
          files: ["**/core/tangram/**", "!$test"]
          list-mode: lax
          deny: [{pkg: tangram-workbench/core, desc: *layers}]
          allow:
            - tangram-workbench/core/geom
            - tangram-workbench/core/stats
        core-geom-stats:
          files: ["**/core/{geom,stats}/**", "!$test"]
          deny:
            - {pkg: tangram-workbench/core, desc: *layers}
  exclusions:
    presets: [std-error-handling]
    rules:
      - {path: _test\.go, linters: [gocyclo]}
      - {path: core/store/schema\.go, linters: [lll]} # a released migration is never edited

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [tangram-workbench]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
