# The dedicated server. From the repository's root: docker build -f docker/Dockerfile -t race2048 .
ARG BASE=debian:12-slim
ARG MICROMAMBA=mambaorg/micromamba:debian12-slim

FROM $MICROMAMBA AS micromamba

FROM $BASE AS build
COPY --from=micromamba /bin/micromamba /usr/local/bin/
COPY --from=micromamba /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
WORKDIR /source
# GCC 16, CMake 4.4 and Node.js 26, in a layer that a change to the sources does not rebuild.
COPY scripts/install-toolchain scripts/
COPY scripts/lib/toolchain.sh scripts/lib/
RUN scripts/install-toolchain
COPY . .
RUN scripts/package --server

# The package carries GCC 16's runtime, names the other libraries that it needs, and makes the user.
FROM $BASE
COPY --from=build /source/build/package/packages/race2048-server_*.deb /tmp/
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends /tmp/*.deb \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/*

USER race2048
# So that the server and the host's tools find /var/lib/race2048 with no option.
ENV XDG_DATA_HOME=/var/lib
VOLUME /var/lib/race2048
EXPOSE 20480/tcp 20480/udp 2048/tcp
HEALTHCHECK --interval=30s --timeout=20s CMD ["race2048-server", "health"]
ENTRYPOINT ["race2048-server"]
