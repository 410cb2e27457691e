# OpenSearch from conda-forge, for the search contract. The fixture in tests/search/opensearch.py starts and stops it.
export TEST_OPENSEARCH="${TEST_OPENSEARCH:-/opt/adjutant-opensearch}"
if [[ ! -x "$TEST_OPENSEARCH/libexec/opensearch/bin/opensearch" ]]; then
    micromamba create --yes --quiet --prefix "$TEST_OPENSEARCH" --channel conda-forge opensearch=3.5
fi
# The package lacks this folder, and the server will not start without it.
mkdir -p "$TEST_OPENSEARCH/libexec/opensearch/plugins"
