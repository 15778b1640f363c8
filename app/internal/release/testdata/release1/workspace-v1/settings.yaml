models:
    - name: compat:shifty
      base_url: http://localhost:8080/v1
refine:
    shots: 15
    loops: 6
    threshold: 0.9
    lambda: 0.1
    temperature: 0
    local_search: true
    single_pass: false
    seed: 0
timeout_seconds: 120
