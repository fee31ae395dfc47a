# Installing and packaging. The programs hold their own weights, plot scripts and report template.

PREFIX ?= /usr/local
DIST := tengen-$(VERSION)
DIST_CONTENTS := $(wildcard .ci .clang-format .clang-tidy CITATION.cff LICENSE Makefile README.md base book cli data docs \
	engine eval-tuning examples formats results scripts selfplay tests web)

# These keep their places relative to the README, so that its links and its chart work.
DOC_FOLDER := share/doc/tengen
DOCUMENTS = README.md LICENSE $(sort $(shell find docs examples results -type f))

# Pairs of FILE:FOLDER, with the folder under PREFIX.
INSTALLED_PROGRAMS = $(PROGRAMS:%=%:bin)
INSTALLED_DATA = $(BUILD)/install/tengen.1:share/man/man1 \
	$(BUILD)/install/pbrain-tengen.1:share/man/man1 \
	$(BUILD)/install/tengen:share/bash-completion/completions \
	$(BUILD)/libtengen-book.a:lib \
	$(BUILD)/install/tengen-book.pc:lib/pkgconfig \
	book/probe/tengen_book.h:include \
	$(addsuffix :share/tengen,$(wildcard data/tengen.book)) \
	$(addsuffix :share/tengen/proofs,$(wildcard data/proofs/*.proof)) \
	$(foreach file,$(DOCUMENTS),$(file):$(DOC_FOLDER)/$(dir $(file)))
INSTALLED = $(INSTALLED_PROGRAMS) $(INSTALLED_DATA)

file_of = $(firstword $(subst :, ,$(1)))
place_of = $(call quoted,$(DESTDIR)$(PREFIX)/$(lastword $(subst :, ,$(1)))/$(notdir $(call file_of,$(1))))
install_all = $(foreach pair,$(2),install -D -m $(1) $(call file_of,$(pair)) $(call place_of,$(pair)) &&) true

.PHONY: install uninstall dist deb check-install

$(BUILD)/install/tengen.1: $(BUILD)/tengen
	$(call announce,generate)
	$(Q)$< manual >$@

$(BUILD)/install/pbrain-tengen.1:
	$(call announce,generate)
	$(Q)echo '.so man1/tengen.1' >$@

$(BUILD)/install/tengen: $(BUILD)/tengen
	$(call announce,generate)
	$(Q)$< completion >$@

$(BUILD)/install/tengen-book.pc: book/probe/tengen-book.pc.in FORCE
	$(call announce,generate)
	$(Q)prefix=$$(printf %s $(call quoted,$(PREFIX)) | sed 's/[\\&|]/\\&/g'); \
	sed "s|@PREFIX@|$$prefix|; s|@VERSION@|$(VERSION)|" $< >$@.new && mv -f $@.new $@

# What `sudo make install` had to build goes back to the owner of the build, who could not replace it otherwise.
install: $(foreach pair,$(INSTALLED),$(call file_of,$(pair)))
	$(Q)$(call install_all,755,$(INSTALLED_PROGRAMS))
	$(Q)$(call install_all,644,$(INSTALLED_DATA))
	$(Q)[ "$$(id -u)" -ne 0 ] || chown -R --reference=$(BUILD) $(BUILD)/install $(BUILD)/probe
	@echo Installed in $(call quoted,$(DESTDIR)$(PREFIX))

uninstall:
	$(Q)rm -f $(foreach pair,$(INSTALLED),$(call place_of,$(pair)))
	$(Q)for folder in $(foreach folder,share/tengen $(DOC_FOLDER),$(call quoted,$(DESTDIR)$(PREFIX)/$(folder))); do \
		[ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; \
	done

dist:
	@mkdir -p $(BUILD)
	$(Q)tar --create --gzip --file $(BUILD)/$(DIST).tar.gz --sort=name --owner=0 --group=0 --numeric-owner \
		--exclude=node_modules --transform='s,^,$(DIST)/,S' $(DIST_CONTENTS)
	@echo $(BUILD)/$(DIST).tar.gz

deb:
	$(Q)rm -rf $(BUILD)/deb
	$(Q)$(MAKE) install DESTDIR=$(BUILD)/deb/debian/tengen PREFIX=/usr
	$(Q)scripts/package/deb.sh $(BUILD)/deb $(VERSION) $(BUILD)

check-install:
	$(Q)MAKE='$(MAKE)' BUILD=$(BUILD) tests/install/run.sh
