# Run `spvreg generate`, and commit its changes with registry.json and .spvreg-outputs.
# Then, in CI, on a checkout with its history and with BASE the branch that a change is for:
spvreg check --deny warnings --format github
spvreg generate --check
spvreg diff "git:$(git merge-base HEAD "origin/$BASE")" --strict --format github
