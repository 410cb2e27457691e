FROM python:3.10-slim-bookworm AS build
RUN apt-get update && apt-get install --yes --no-install-recommends build-essential
RUN python -m venv /opt/adjutant
COPY requirements.lock /source/
# The lock also pins the development tools, and CKIP, which is GPL-3.0 and optional. The speech extra stays in.
ARG LEFT_OUT="ast-serialize build ckiptagger execnet grimp hypothesis import-linter importlib-metadata iniconfig \
    librt mypy mypy-extensions pathspec playwright psutil pyproject-hooks pytest pytest-timeout pytest-xdist reportlab \
    ruff sortedcontainers types-pyyaml types-requests websocket-client zipp"
RUN printf '^%s==\n' $LEFT_OUT | grep -v -f - /source/requirements.lock > /tmp/requirements.txt \
    && /opt/adjutant/bin/pip install --no-cache-dir --no-deps --requirement /tmp/requirements.txt
COPY . /source
RUN /opt/adjutant/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.10-slim-bookworm
# Reads .doc, .ppt and .rtf. Set it to nothing for a smaller image.
ARG OFFICE="libreoffice-writer libreoffice-calc libreoffice-impress libseccomp2"
# LightGBM needs OpenMP.
RUN apt-get update && apt-get install --yes --no-install-recommends libgomp1 $OFFICE && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home adjutant && install -d -o adjutant -m 700 /var/lib/adjutant
COPY --from=build /opt/adjutant /opt/adjutant
ENV PATH=/opt/adjutant/bin:$PATH ADJUTANT_HOME=/var/lib/adjutant
USER adjutant
WORKDIR /home/adjutant
VOLUME /var/lib/adjutant
EXPOSE 5005 8080
# The first start trains, and downloads the reranker and the encoder, and Whisper if ADJUTANT_SPEECH is on.
HEALTHCHECK --start-period=10m CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:5005/health')"]
ENTRYPOINT ["adjutant"]
CMD ["serve", "--host", "0.0.0.0", "--public", "0.0.0.0:8080"]
