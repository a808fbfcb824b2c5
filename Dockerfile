FROM python:3.11-slim

COPY pyproject.toml constraints.txt README.md /src/
COPY bot /src/bot
COPY migrations /src/migrations
RUN pip install --no-cache-dir --constraint /src/constraints.txt "/src[postgres]" \
    && useradd --uid 10001 boxcars \
    && install --directory --owner boxcars /data

USER boxcars
# The default database is boxcars.db in the working directory.
WORKDIR /data
VOLUME /data
# In exec form, so that the bot itself gets SIGTERM and finishes the commands in hand.
CMD ["boxcars", "run"]
