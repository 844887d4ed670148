FROM python:3.11-slim AS build
WORKDIR /src
# The pins first, so that a change of code does not download them again.
COPY requirements.txt ./
RUN python -m venv --without-pip /opt/warbot \
    && grep --invert-match '^-e' requirements.txt > pins.txt \
    && pip --python /opt/warbot/bin/python install --no-cache-dir --requirement pins.txt
COPY . .
RUN pip --python /opt/warbot/bin/python install --no-cache-dir --no-deps .

FROM python:3.11-slim
# For players' names in pictures, in scripts that the bundled font lacks.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-cjk fonts-noto-core libfribidi0 \
    && rm --recursive /var/lib/apt/lists/*
# The link makes /data the default folder too, for an --env-file whose empty WAR_DATA_DIR= unsets the one below.
RUN useradd --uid 10001 --no-create-home warbot && install --directory --owner warbot --mode 700 /data \
    && ln --symbolic /data /srv/warbot
COPY --from=build /opt/warbot /opt/warbot
ENV PATH=/opt/warbot/bin:$PATH WAR_DATA_DIR=/data XDG_DATA_HOME=/srv PORT=8080
USER 10001
WORKDIR /data
EXPOSE 8080
HEALTHCHECK --start-period=20s CMD ["python", "-c", "import os, urllib.request as r; port = os.environ['PORT']; port and r.urlopen(f'http://127.0.0.1:{port}/healthz')"]
ENTRYPOINT ["warbot"]
CMD ["serve"]
