"""Serves the requests of one Headrace component. The other end is src/host/script-host.ts."""

import os
import threading
import time

from headrace_host import channel
from headrace_host.errors import describe


def exit_with(parent):
    """A script that hangs would otherwise outlive an engine that was killed."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def start(request):
    """Gives the object that serves later requests, and the answer to this one."""
    if request["op"] in ("script", "check"):
        from headrace_host import scripts as module
    else:
        from headrace_host import processors as module
    return getattr(module, request["op"])(request)


def main():
    threading.Thread(target=exit_with, args=(os.getppid(),), daemon=True).start()
    component = None
    for request, data in channel.requests():
        op = request["op"]
        result, payload = None, b""
        try:
            if op == "run":
                result = component.run(request["files"], data)
            elif op == "records":
                result, payload = component.records(request, data)
            elif op == "stop":
                result = component and component.stop()
            elif op != "ping":
                component, result = start(request)
        except (Exception, SystemExit) as error:
            channel.send({"error": describe(error)})
        else:
            channel.send({"result": result}, payload)
    # Threads that the script has left must not hold the process.
    os._exit(0)


main()
