services:
  curinga:
    build: .
    env_file: .env
    # These win over .env: the database must be in the volume, and the health check needs its address.
    environment:
      DATABASE_URL: sqlite:///data/curinga.db
      CURINGA_HTTP: 0.0.0.0:8080
    volumes:
      - data:/data
    # To read /metrics from the host:
    # ports: ["127.0.0.1:8080:8080"]
    healthcheck:
      test: ["CMD", "curinga", "health"]
      interval: 30s
      timeout: 10s
      start_period: 60s
    restart: unless-stopped
    stop_grace_period: 15s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
