# Not run: only its syntax has been checked. llama.cpp is compiled for the processor that builds the image.
FROM python:3.14-slim-trixie AS build
RUN apt-get update && apt-get install -y --no-install-recommends build-essential
RUN python -m venv /opt/hustings
ENV CMAKE_ARGS=-DLLAVA_BUILD=off
COPY constraints.txt /source/
RUN /opt/hustings/bin/pip install --no-cache-dir --constraint /source/constraints.txt llama-cpp-python
COPY . /source
RUN /opt/hustings/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.14-slim-trixie
RUN apt-get update && apt-get install -y --no-install-recommends libgomp1 && rm -rf /var/lib/apt/lists/*
RUN useradd --create-home --uid 1000 hustings
COPY --from=build /opt/hustings /opt/hustings
ENV PATH=/opt/hustings/bin:$PATH
USER 1000
WORKDIR /home/hustings
# The data folder, and the cache of models.
VOLUME /home/hustings
EXPOSE 8740
ENTRYPOINT ["hustings"]
CMD ["serve", "--host=0.0.0.0"]
