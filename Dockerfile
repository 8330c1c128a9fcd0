# See docs/hosting.md. This file has never been built.
FROM python:3.11-slim-bookworm

# With it Pillow can shape Arabic and Indic names in pictures.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libfribidi0 \
    && rm -rf /var/lib/apt/lists/*

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt "/src[postgres]" \
    && useradd --system --uid 999 --create-home --home-dir /data leftbower

USER leftbower
WORKDIR /data
VOLUME /data
ENV DATABASE_URL=sqlite:////data/leftbower.db
ENTRYPOINT ["leftbower"]
CMD ["run"]
