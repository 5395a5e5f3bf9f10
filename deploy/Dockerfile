# Using it is described in docs/hosting.md. The build's context is the top of the repository.
FROM python:3.11-slim-bookworm

COPY . /src
RUN pip install --no-cache-dir /src
RUN useradd --uid 10001 razzbot && install -d -o razzbot -g razzbot -m 700 /var/lib/razzbot

# Discord resets a token after 1,000 logins in a day. 90 s apart, there can be 960.
ENV RAZZBOT_DATA_DIR=/var/lib/razzbot RAZZBOT_RESTART_WAIT=90
USER razzbot
WORKDIR /var/lib/razzbot
VOLUME /var/lib/razzbot
# No shell stands between, so SIGTERM reaches the bot.
ENTRYPOINT ["razzbot"]
