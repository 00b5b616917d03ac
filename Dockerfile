FROM rust:1.95-slim-bookworm AS build
WORKDIR /build

# The dependencies build against an empty program, in a layer that lasts until the manifest changes.
COPY Cargo.toml Cargo.lock ./
RUN mkdir src && touch src/lib.rs && echo 'fn main() {}' > src/main.rs && cargo build --release --locked

COPY assets assets
COPY migrations migrations
COPY src src
# COPY keeps old timestamps, and Cargo would take the empty program for the newer one.
RUN touch src/lib.rs src/main.rs && cargo build --release --locked

FROM debian:bookworm-slim
RUN install -d -o 10001 -g 10001 /data
COPY --from=build /build/target/release/curinga /usr/local/bin/curinga
COPY assets/OFL.txt /usr/share/doc/curinga/OFL.txt

USER 10001:10001
WORKDIR /data
VOLUME /data
ENV DATABASE_URL=sqlite:///data/curinga.db CURINGA_HTTP=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["curinga", "health"]
ENTRYPOINT ["curinga"]
CMD ["bot"]
