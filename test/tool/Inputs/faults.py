"""Puts every job of tools.py through a fault. Usage: faults.py FAULT

Python ignores SIGPIPE and SIGXFSZ. With restore_signals=False the tool does too, and so sees its write fail.
"""

import errno
import os
import resource
import signal
import sys
from pathlib import Path

from tools import Job, files, jobs, limit, new_folder


def expect_error(result, action, code):
    lines = result.stderr.decode().splitlines()
    assert result.returncode == 1 and len(lines) == 1, result
    assert f"error: cannot {action} '" in lines[0] and lines[0].endswith(os.strerror(code)), result


def make_old_outputs(job):
    """Returns the size of the largest new output."""
    outputs = job.succeed()
    del outputs["input"]
    for name in outputs:
        Path(name).write_text("old")
    return max(map(len, outputs.values()))


def cut_short(job, **options):
    """Yields the runs that have room for all but the last byte of the largest output."""
    room = limit(resource.RLIMIT_FSIZE, make_old_outputs(job) - 1)
    before = files()
    for output in ["output", "input", "new"] if job.has_one_output else [""]:
        yield job.run(output=output, preexec_fn=room, **options)
        assert files() == before, files()


def full_disk(job):
    for result in cut_short(job, restore_signals=False):
        expect_error(result, "write", errno.EFBIG)


def kill(job):
    """No tool handles SIGXFSZ, so it is as sudden as SIGKILL, and it comes at a byte of our choosing."""
    for result in cut_short(job):
        assert result.returncode == -signal.SIGXFSZ, result


def write_to(job, stream, **options):
    """Sends the last output to standard output. Any others must stay as they are."""
    make_old_outputs(job)
    before = files()
    result = Job(job.command.replace("rule.d", "-"), job.data).run(output="-", stdout=stream, **options)
    assert files() == before, files()
    return result


def full_device(job):
    with open("/dev/full", "wb") as device:
        expect_error(write_to(job, device), "write", errno.ENOSPC)


def closed_pipe(job):
    reader, writer = os.pipe()
    os.close(reader)
    expect_error(write_to(job, writer, restore_signals=False), "write", errno.EPIPE)
    assert write_to(job, writer).returncode == -signal.SIGPIPE
    os.close(writer)


def unreadable_input(job):
    """Permissions would not stop root. A folder does, and so does a descriptor that is open only for writing."""
    make_old_outputs(job)
    before = files()
    os.mkdir("folder")
    expect_error(job.run(source="missing"), "read", errno.ENOENT)
    expect_error(job.run(source="folder"), "read", errno.EISDIR)
    with open(os.devnull, "wb") as unreadable:
        expect_error(job.run(source="-", stdin=unreadable), "read", errno.EBADF)
    assert files() == before, files()


def other_folder(job):
    """No fault, but nothing of the place, the surroundings or the contents of new memory may show."""
    first = job.succeed()
    with new_folder(job):
        assert job.succeed(env={**os.environ, "TZ": "UTC-14", "LC_ALL": "C.UTF-8", "MALLOC_PERTURB_": "85"}) == first


if __name__ == "__main__":
    for each in jobs():
        print(each.command, flush=True)
        with new_folder(each):
            globals()[sys.argv[1]](each)
