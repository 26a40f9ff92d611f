"""Takes a job from creation to teardown with the PyPI client heritrix3. Arguments: the port and a folder with a job's inputs."""
import json
import sys

from heritrix3 import HeritrixAPI, disable_ssl_warnings

disable_ssl_warnings()
port, inputs = sys.argv[1:]
api = HeritrixAPI(host=f"https://127.0.0.1:{port}/engine", user="admin", passwd="correct horse")
api.create("made")
assert api.send_config("made", f"{inputs}/crawler-beans.cxml")
assert api.send_file("made", f"{inputs}/seeds.txt")
api.build("made")
assert api.get_launchid("made") is None
api.launch("made")
assert api.wait_for_jobstate("made", "PAUSED", poll_delay=0.1)
api.checkpoint("made")
api.unpause("made")
assert api.wait_for_jobstate("made", "FINISHED", poll_delay=0.1)
seen = {
    "exit": api.get_crawl_exit_state("made"),
    "launch": api.get_launchid("made"),
    "report": api.crawl_report("made"),
    "log": api.crawl_log("made"),
    "warcs": api.list_warcs("made"),
}
api.teardown("made")
seen["unbuilt"] = api.list_jobs(unbuilt=True)
print(json.dumps(seen))
