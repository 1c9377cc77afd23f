tiny.make it
