FROM node:22-bookworm-slim AS node

FROM python:3.13-slim-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev
COPY --from=node /usr/local/bin/ /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/ /usr/local/lib/node_modules/
WORKDIR /source
COPY requirements.txt .
RUN python -m venv /opt/parlour && /opt/parlour/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/parlour/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim-bookworm
RUN useradd --system --uid 10001 --create-home parlour
COPY --from=build /opt/parlour /opt/parlour
ENV PATH=/opt/parlour/bin:$PATH PARLOUR_HOST=0.0.0.0
USER 10001
EXPOSE 5000
HEALTHCHECK --interval=5s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:5000/healthz?read_only=true')"]
ENTRYPOINT ["parlour"]
CMD ["serve"]
