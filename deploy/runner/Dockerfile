# From the repository's root: docker build -f deploy/runner/Dockerfile -t headrace .
FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npx -y pnpm@10.34.9 install --frozen-lockfile --ignore-scripts \
  && npx -y pnpm@10.34.9 generate \
  && npx -y pnpm@10.34.9 --filter @headrace/runner build \
  && npx -y pnpm@10.34.9 --filter @headrace/runner deploy --legacy --prod --ignore-scripts /app

FROM node:22-bookworm-slim
COPY --from=build /app /app
# /data holds state and parked data. /etc/voltsp is where configuration.yaml and configurationSecure.yaml are mounted.
RUN mkdir -p /data /etc/voltsp && chown 1000:1000 /data
USER 1000:1000
WORKDIR /data
VOLUME /data
ENTRYPOINT ["node", "/app/dist/cli.js"]
