model:
  - openai:script
  - anthropic:script
  - gemini:script
  - {name: "openrouter:script", upstream: host}
  - {name: "ollama:script", context: 8192}
task: [two-all, choice]
limit: 1
shots: 1
loops: 2
examples: fixed
temperature: 0.5
max_tokens: 500
