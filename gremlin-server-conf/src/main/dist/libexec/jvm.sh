# shellcheck shell=sh
# How the JVM is found and started, for the distribution and for a checkout alike.
# The caller sets home, classpath, main and cache.
# shellcheck disable=SC2154

fail() {
  echo "dorisgraph: $1" >&2
  exit 1
}

# Sets java, and jvm to the name of its exact build.
find_java() {
  java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") ||
    fail "Java was not found${JAVA_HOME:+ in JAVA_HOME, $JAVA_HOME}; install Java 17 or later"
  jvm=$("$java" -Xinternalversion 2>/dev/null) || jvm=
  case $jvm in
    *"JRE ("[1-9][!0-9]* | *"JRE (1"[0-6][!0-9]*)
      fail "$java is too old; set JAVA_HOME to Java 17 or later"
      ;;
  esac
}

# Whether a command is one of those that are run often, and mostly end within seconds.
is_short() {
  case $1 in
    query | explain | schema | world | view | index) return 0 ;;
    *) return 1 ;;
  esac
}

# A class-data-sharing archive holds classes ready to run. It fits one JVM and one set of jars.
# Sets archive to the folder for these, or to nothing if none is wanted.
name_archive() {
  archive=
  cache=${DORISGRAPH_CACHE-$cache}
  if [ -n "$cache" ] && [ -n "$jvm" ]; then
    archive=$cache/classes-$(
      IFS=:
      # shellcheck disable=SC2086
      { echo "$java $jvm"; cat "$home/conf/jvm.options"; LC_ALL=C TZ=UTC0 ls -lLn $classpath; } 2>/dev/null |
        cksum | tr ' ' -
    )
  fi
}

# Whoever makes the folder makes the archive; others start without it meanwhile. The folder stays
# if that fails, so that a JVM which cannot make one is not asked again before tomorrow.
make_archive() (
  [ -n "$archive" ] && [ ! -f "$archive/classes.jsa" ] || exit 0
  umask 077
  {
    mkdir -p "$cache" && find "$archive" -prune -mtime +0 -exec rm -rf {} +
    mkdir "$archive"
  } 2>/dev/null || exit 0
  trap 'rm -rf "$archive"; exit 130' HUP INT TERM
  if [ -t 2 ]; then
    echo "Preparing for quick starts; this is needed only once..." >&2
  fi

  # A run of its own, so that neither a failure nor the user's agents and options can touch it.
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  mkdir "$archive/work" &&
    "$java" "@$home/conf/jvm.options" -XX:TieredStopAtLevel=1 -XX:-CreateCoredumpOnCrash \
      "-XX:ErrorFile=$archive/work/crash" "-XX:ArchiveClassesAtExit=$archive/work/classes.jsa" \
      -cp "$classpath" "$main" query --data "$archive/work/data" \
      "g.addV('a').property('k', 1).as('v').addE('b').to('v').iterate(); g.tx().commit();
       g.V().has('a', 'k', gt(0)).out('b').dedup().order().by('k').limit(1).valueMap()" \
      </dev/null >/dev/null 2>&1 &&
    mv "$archive/work/classes.jsa" "$archive" 2>/dev/null
  rm -rf "$archive/work"

  # shellcheck disable=SC2012
  cd "$cache" && ls -td classes-[0-9]*-[0-9]* | tail -n +5 | while read -r old; do rm -rf "$old"; done
  exit 0
)

# Becomes the JVM, so that signals reach it.
start() {
  # The JVM decodes its arguments by the locale, and the plain C locale would garble all but ASCII.
  if [ "$(locale charmap 2>/dev/null)" = ANSI_X3.4-1968 ]; then
    export LC_ALL=C.UTF-8
  fi
  command=${1:-}
  set -f
  # shellcheck disable=SC2086
  set -- ${JAVA_OPTS:-} -cp "$classpath" "$main" "$@"
  # The optimizing compiler waits 20 times as long as usual, or it would spend itself on start-up.
  if is_short "$command"; then
    set -- -XX:Tier4InvocationThreshold=100000 -XX:Tier4MinInvocationThreshold=12000 \
      -XX:Tier4CompileThreshold=300000 -XX:Tier4BackEdgeThreshold=800000 "$@"
  fi
  # The JVM passes over an archive that is damaged or does not fit, and is told not to say so.
  # shellcheck disable=SC3067
  if [ -n "$archive" ] && [ -O "$archive/classes.jsa" ]; then
    set -- "-XX:SharedArchiveFile=$archive/classes.jsa" -XX:+VerifySharedSpaces \
      -Xlog:disable '-Xlog:os*=warning,gc*=warning:stderr' "$@"
  fi
  exec "$java" "@$home/conf/jvm.options" "$@"
}
