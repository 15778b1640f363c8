version: "2"

linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocyclo, misspell, nilerr, revive, rowserrcheck, unconvert, unparam]
  settings:
    gocyclo:
      min-complexity: 15
    depguard:
      # Imports run one way: app -> widgets -> core, and within core from
      # refine back to geom. The manual's architecture page has the order.
      rules:
        core:
          files: ["**/core/**"]
          deny:
            - {pkg: fyne.io, desc: core has no window}
            - {pkg: tangram-workbench/app, desc: imports run from app to core}
            - {pkg: tangram-workbench/widgets, desc: imports run from widgets to core}
            - {pkg: tangram-workbench/assets, desc: the programs pass assets in}
        widgets:
          files: ["**/widgets/**"]
          deny:
            - {pkg: tangram-workbench/app, desc: imports run from app to widgets}
            - {pkg: tangram-workbench/core/store, desc: widgets never save}
        assets:
          files: ["**/assets/**"]
          allow: [$gostd]
        dev:
          files: ["**/app/cmd/dev/**"]
          allow: [$gostd]
        command-line:
          files: ["**/app/cmd/tangram/**", "**/app/internal/{ask,cli,dataset,exhibit,experiment,predictions,questions,record,report,results,guard,safefile,settings,study,table}/**"]
          deny:
            - {pkg: fyne.io, desc: the command line builds without cgo}
        screens:
          files: ["**/app/internal/screens/**", "!$test"]
          deny:
            - {pkg: tangram-workbench/app/internal/screens, desc: screens do not import each other}
        geom:
          files: ["**/core/geom/**", "!$test"]
          list-mode: strict
          allow: [$gostd]
        tangram:
          files: ["**/core/tangram/**", "!$test"]
          list-mode: strict
          allow: [$gostd, tangram-workbench/core/geom]
        score-fit-render-edit:
          files: ["**/core/{score,fit,render,edit}/**", "!$test"]
          list-mode: strict
          allow: [$gostd, github.com, golang.org, google.golang.org, tangram-workbench/core/internal, tangram-workbench/core/geom, tangram-workbench/core/tangram]
        stats:
          files: ["**/core/stats/**", "!$test"]
          list-mode: strict
          allow: [$gostd, gonum.org]
        solver:
          files: ["**/core/solver/**", "!$test"]
          list-mode: strict
          allow: [$gostd, github.com, golang.org, google.golang.org, tangram-workbench/core/internal, tangram-workbench/core/geom, tangram-workbench/core/tangram, tangram-workbench/core/score, tangram-workbench/core/fit, tangram-workbench/core/render, tangram-workbench/core/edit]
        formats-task:
          files: ["**/core/{formats,task}/**", "!$test"]
          list-mode: strict
          allow: [$gostd, github.com, golang.org, google.golang.org, tangram-workbench/core/internal, tangram-workbench/core/geom, tangram-workbench/core/tangram, tangram-workbench/core/score, tangram-workbench/core/fit, tangram-workbench/core/render, tangram-workbench/core/edit, tangram-workbench/core/solver]
        model-polygons:
          files: ["**/core/{model,polygons}/**", "!$test"]
          list-mode: strict
          allow: [$gostd, github.com, golang.org, google.golang.org, tangram-workbench/core/internal, tangram-workbench/core/geom, tangram-workbench/core/tangram, tangram-workbench/core/score, tangram-workbench/core/fit, tangram-workbench/core/render, tangram-workbench/core/edit, tangram-workbench/core/solver, tangram-workbench/core/formats, tangram-workbench/core/task]
        refine:
          files: ["**/core/refine/**", "!$test"]
          list-mode: strict
          allow: [$gostd, github.com, golang.org, google.golang.org, tangram-workbench/core/internal, tangram-workbench/core/geom, tangram-workbench/core/tangram, tangram-workbench/core/score, tangram-workbench/core/fit, tangram-workbench/core/render, tangram-workbench/core/edit, tangram-workbench/core/solver, tangram-workbench/core/formats, tangram-workbench/core/task, tangram-workbench/core/model]
  exclusions:
    presets: [std-error-handling]
    rules:
      - {path: _test\.go, linters: [gocyclo]}

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [tangram-workbench]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
