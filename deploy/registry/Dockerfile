# From the repository's root: docker build -f deploy/registry/Dockerfile -t headrace-registry .
FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npx -y pnpm@10.34.9 install --frozen-lockfile --ignore-scripts \
  && npx -y pnpm@10.34.9 generate \
  && npx -y pnpm@10.34.9 --filter @headrace/registry-server... build \
  && npx -y pnpm@10.34.9 --filter @headrace/registry-server deploy --legacy --prod --ignore-scripts /app

FROM node:22-bookworm-slim
COPY --from=build /app /app
RUN mkdir /data && chown 1000:1000 /data
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 18080
# It refuses this address until it has authentication, and either TLS or --allow-plain-http.
ENTRYPOINT ["node", "/app/dist/cli.js", "--host=0.0.0.0"]
