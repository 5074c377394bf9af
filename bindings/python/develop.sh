# Source this in the root of a checkout. It enters a virtual environment that holds the package, as
# the source now stands, and the tools to test it.
target=${CARGO_TARGET_DIR:-$PWD/target}
python3 -m venv "$target/python-venv"
source "$target/python-venv/bin/activate"
pip install --quiet 'pip>=25.1' # The first with dependency groups.
pip install --quiet --group dev
PIP_QUIET=1 maturin develop --locked
