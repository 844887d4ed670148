worker: warbot serve
web: warbot serve
