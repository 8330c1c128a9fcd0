"""Checks that an installed `leftbower` plays a game and serves the demo's page."""

import re
import subprocess
import sys
import urllib.request

program = sys.argv[1]
game = subprocess.run(
    [program, "demo", "--autoplay", "euchre"], check=True, stdout=subprocess.PIPE, timeout=120
)
assert b"Trick 5" in game.stdout

direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
with subprocess.Popen([program, "demo", "--no-browser"], stdout=subprocess.PIPE, text=True) as demo:
    try:
        address = re.search(r"http://127\.0\.0\.1:\d+", demo.stdout.readline())[0]
        page = direct.open(address, timeout=10).read().decode()
        script = re.search(r'src="/?([^"]+)"', page)[1]
        assert direct.open(f"{address}/{script}", timeout=10).read()
    finally:
        demo.terminate()
assert demo.returncode == 0
