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
RUN useradd --uid 10001 --no-create-home warbot && install --directory --owner warbot --mode 700 /data
COPY --from=build /opt/warbot /opt/warbot
ENV PATH=/opt/warbot/bin:$PATH WAR_DATA_DIR=/data PORT=8080
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --start-period=20s CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f\"http://127.0.0.1:{os.environ['PORT']}/healthz\")"]
ENTRYPOINT ["warbot"]
CMD ["serve"]
