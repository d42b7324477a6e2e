# `make` builds NEW_NAME.so. Give that to any playfield command with --plugin.
PLAYFIELD ?= NEW_PROGRAM
CFLAGS ?= -O2 -g -Wall

NEW_NAME.so: $(wildcard *.c *.h)
	$(CC) $(CFLAGS) -shared -fPIC -fvisibility=hidden -I"$$("$(PLAYFIELD)" --include-dir)" *.c -o $@ -lm
