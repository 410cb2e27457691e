UV := .tools/bin/uv
BIN := .venv/bin
export RASA_TELEMETRY_ENABLED := false

.PHONY: run setup test lint lock

run: setup
	$(BIN)/adjutant serve $(ARGS)

setup: .venv/.installed

# The tests start Python hundreds of times, and each start takes three times as long where no bytecode is kept.
test: setup
	env -u PYTHONDONTWRITEBYTECODE $(BIN)/pytest --numprocesses 2 --dist loadgroup $(if $(ALL),,-m "not slow") $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	cd examples/railway && ../../$(BIN)/mypy --config-file ../../pyproject.toml actions railway
	$(BIN)/lint-imports

lock: $(UV)
	scripts/lock.sh write

$(UV):
	python3 -m venv .tools
	.tools/bin/pip install --quiet uv

.venv/.installed: requirements.lock pyproject.toml | $(UV)
	test -x $(BIN)/python || { python=$$(scripts/python.sh) && $(UV) venv --quiet --clear --python "$$python" .venv; }
	$(UV) pip install --python .venv --no-deps --requirement requirements.lock --editable .
	@# `rasa test` looks for stories in every folder, and would run those of Rasa's own sample project.
	rm -f .venv/lib/*/site-packages/rasa/cli/initial_project/tests/test_stories.yml
	touch $@
