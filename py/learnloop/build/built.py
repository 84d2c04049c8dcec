"""Built sites, kept in the cache under a hash of their sources."""

import sys
from pathlib import Path

from learnloop.build.places import (
    CONTENT,
    PACKAGE,
    SITE,
    BuildError,
    cached,
    course_sources,
    fingerprint,
)


def check_course(content: Path) -> None:
    if not (content / "course.toml").is_file():
        raise BuildError(f"{content} is not a course: it has no course.toml.")


def built_site(only: tuple[str, ...] = (), content: Path = CONTENT, pseudo: bool = False) -> Path:
    """The site for the sources as they are now. It is built only if they have changed."""

    def fill(folder: Path) -> None:
        from learnloop.build.pages.site import build_site  # slow to import, and often not needed

        build_site(content, folder, only, pseudo)

    check_course(content)
    own = course_sources(content) if content != CONTENT else []
    name = [fingerprint(PACKAGE, CONTENT, SITE, *own), *only, *["+pseudo"] * pseudo]
    return cached("site", "-".join(name), fill)


if __name__ == "__main__":  # for a preview, whose many versions should not crowd the cache
    from learnloop.build.pages.site import build_site

    _content, _folder, _pseudo, *_only = sys.argv[1:]
    try:
        build_site(Path(_content), Path(_folder), tuple(_only), bool(_pseudo))
    except BuildError as error:
        sys.exit(str(error))
