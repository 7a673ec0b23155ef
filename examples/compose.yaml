# docker compose -f examples/compose.yaml up -d
services:
  srcirls:
    build:
      context: ..
      dockerfile: Containerfile
    volumes:
      - data:/var/lib/srcirls # watch.conf, the gallery, the history and the models
    ports:
      - 127.0.0.1:8420:8420 # without the address, the whole network reaches the page
    # "Find cameras" needs the host's network: put the next line in place of `ports`.
    # The whole network then reaches the page, unless you change `address` in [web].
    #network_mode: host
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]

volumes:
  data:
