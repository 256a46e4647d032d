global:
  scrape_interval: 5s

scrape_configs:
  - job_name: orrery
    static_configs:
      - targets: ["orreryd:7441", "throwaway:7441"]
