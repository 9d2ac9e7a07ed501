# From the repository's root: docker build -f deploy/registry/Dockerfile -t headrace-registry .
FROM node:22-bookworm-slim AS build
RUN npm install --global pnpm@10.34.9
WORKDIR /source
COPY . .
RUN pnpm install --frozen-lockfile --ignore-scripts \
  && pnpm generate \
  && pnpm --filter @headrace/registry-server... build \
  && pnpm --filter @headrace/registry-server deploy --legacy --prod --ignore-scripts /app

FROM node:22-bookworm-slim
COPY --from=build /app /app
RUN mkdir /data && chown node:node /data
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 18080
# It refuses this address until it has authentication, and either TLS or --allow-plain-http.
ENTRYPOINT ["node", "/app/dist/cli.js", "--host=0.0.0.0"]
