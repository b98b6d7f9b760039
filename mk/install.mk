# Installing and packaging.
PREFIX ?= /usr/local
NAME := mpilimits-$(VERSION)
# What the driver reads at run time. It finds them in ../share/mpilimits from its own folder.
SHARED_FILES = $(shell find bench data plots preload $(wildcard scripts/*/) -type f)
DIST_FILES := .ci .clang-format .clang-tidy .gitignore CHANGELOG.md LICENSE Makefile README.md \
              bench data docs mk packaging plots preload results/reference scripts src tests
MAN_PAGE := share/man/man1/mpilimits.1
COMPLETION := share/bash-completion/completions/mpilimits
TAR := tar --owner=0 --group=0 --sort=name

# $(call install_into,FOLDER,DRIVER), where FOLDER is quoted for the shell.
define install_into
	install -D -m 755 $(2) $(1)/bin/mpilimits
	install -D -m 644 packaging/mpilimits.1 $(1)/$(MAN_PAGE)
	install -D -m 644 packaging/completion.bash $(1)/$(COMPLETION)
	rm -rf $(1)/share/mpilimits
	@for file in $(SHARED_FILES) LICENSE; do \
	    case $$file in scripts/*) mode=755 ;; *) mode=644 ;; esac; \
	    install -D -m $$mode $$file $(1)/share/mpilimits/$$file || exit; \
	done
endef

.PHONY: install uninstall dist bundle
# Through the environment, so that any character in a path stays part of it.
install uninstall: export TARGET := $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))

install: $(DRIVER) ## install below PREFIX (/usr/local); takes DESTDIR
	$(call install_into,"$$TARGET",$(DRIVER))

uninstall: ## remove what install has put there
	rm -rf "$$TARGET/share/mpilimits"
	rm -f "$$TARGET/bin/mpilimits" "$$TARGET/$(MAN_PAGE)" "$$TARGET/$(COMPLETION)"

dist: ## the source tarball, in build/
	@mkdir -p $(BUILD)
	$(TAR) --transform 's|^|$(NAME)/|S' -czf $(BUILD)/$(NAME).tar.gz $(wildcard $(DIST_FILES))

# The linker warns of GLib's user look-ups, which need no shared library while $HOME is set.
$(BUILD)/mpilimits-static: $(BUILD)/obj/src/main.o $(DRIVER_OBJECTS)
	$(CC) $(CFLAGS) -static -s -o $@ $^ $(shell $(PKG_CONFIG) --static --libs $(LIBRARIES)) -lm \
	    2>$@.log || { cat $@.log; false; }

bundle: $(BUILD)/mpilimits-static ## a tarball with a static driver, which needs only a site's mpicc
	rm -rf $(BUILD)/bundle
	$(call install_into,$(BUILD)/bundle/$(NAME),$<)
	cp -r README.md docs $(BUILD)/bundle/$(NAME)
	$(TAR) -C $(BUILD)/bundle -czf $(BUILD)/$(NAME)-$(shell uname -m).tar.gz $(NAME)
