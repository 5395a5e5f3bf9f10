# Using it is described in docs/hosting.md.
name: razzbot

services:
  razzbot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Set it in the environment or in deploy/.env}
    volumes:
      - data:/var/lib/razzbot
    # Docker restarts at once, so the bot itself waits before it logs in again: see the Dockerfile.
    restart: unless-stopped
    # Process 1 ignores a signal that it has no handler for, as Python has none in its first moments.
    init: true
    # As long as systemd allows. Docker's own 10 s could end in a kill.
    stop_grace_period: 90s
    # A core dump would hold the token and the decks.
    ulimits:
      core: 0
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Unlike the default, this driver rotates the log.
    logging:
      driver: local

volumes:
  data:
