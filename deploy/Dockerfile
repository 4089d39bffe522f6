FROM python:3.13-slim
COPY requirements/run.txt /src/
RUN pip install --no-cache-dir -r /src/run.txt
COPY pyproject.toml README.md LICENSE /src/
COPY src /src/src
RUN pip install --no-cache-dir --no-deps /src && useradd --system warroom && install -d -o warroom -m 700 /data
USER warroom
ENV WARROOM_DATA=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["warroom"]
