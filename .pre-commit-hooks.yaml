- id: spvreg-check
  name: check the SPIR-V registry
  entry: spvreg check --deny warnings
  language: rust
  files: '\.(json|xml)$'
  pass_filenames: false
- id: spvreg-generate-check
  name: check that the generated files are fresh
  entry: spvreg generate --check
  language: rust
  always_run: true
  pass_filenames: false
