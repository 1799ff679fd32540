# The full image has the compiler that better-sqlite3 needs where it has no prebuilt binary.
FROM node:26-trixie AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts && npm rebuild better-sqlite3
COPY tsconfig.json ./
COPY src ./src
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:26-trixie-slim
WORKDIR /app
ENV NODE_ENV=production BELFRY_LISTEN=0.0.0.0 BELFRY_DATA_DIR=/data
COPY --from=build /app/node_modules ./node_modules
COPY --from=build /app/dist ./dist
COPY package.json LICENSE ./
COPY drizzle ./drizzle
COPY openapi ./openapi
RUN install -d -m 700 -o 1000 -g 1000 /data && ln -s /app/dist/cli/main.js /usr/local/bin/belfry
# The user "node", by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s CMD ["node", "/app/dist/cli/healthcheck.js"]
# No shell and no npm in between, so SIGTERM reaches the server.
ENTRYPOINT ["belfry"]
CMD ["serve"]
