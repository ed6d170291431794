# From the project's root: docker build -f docker/Dockerfile -t inkshade .
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY docker/install-packages docker/packages.txt docker/
RUN docker/install-packages build
COPY Makefile ./
COPY renderer renderer
COPY api api
COPY server server
RUN make -j"$(nproc)" && strip build/inkshade
# The image's own packages: those that hold the libraries which the program links, and a client
# for the health check.
RUN objdump -p build/inkshade | awk '$1 == "NEEDED" { print "*/" $2 }' | xargs dpkg-query -S \
    | sed 's/:.*//; s/^/image /' | sort -u >>docker/packages.txt \
    && echo "image curl" >>docker/packages.txt

FROM ${BASE}
COPY --from=build /src/docker /tmp/docker
RUN /tmp/docker/install-packages image driver \
    && apt-get clean && rm -rf /tmp/docker /var/lib/apt/lists/*
# Lets EGL find the driver that the NVIDIA Container Toolkit mounts. Without one it is passed over.
COPY docker/10_nvidia.json /usr/share/glvnd/egl_vendor.d/
COPY LICENSE /usr/share/doc/inkshade/copyright
COPY NOTICE /usr/share/doc/inkshade/
COPY --from=build /usr/share/doc/hershey-fonts-data/copyright /usr/share/doc/inkshade/hershey-fonts
COPY --from=build /src/build/inkshade /usr/local/bin/
ENV INKSHADE_LISTEN=0.0.0.0:8080 NVIDIA_DRIVER_CAPABILITIES=graphics,utility
USER 65532:65532
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=10s \
    CMD curl --fail --silent --noproxy '*' "http://127.0.0.1:${INKSHADE_LISTEN##*:}/readyz"
ENTRYPOINT ["inkshade"]
CMD ["serve"]
