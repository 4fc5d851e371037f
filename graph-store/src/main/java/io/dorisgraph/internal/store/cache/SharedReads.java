package io.dorisgraph.internal.store.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.base.Ascii;
import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.store.freshness.ChangeClock;
import io.dorisgraph.internal.store.freshness.TopicVersions;
import io.dorisgraph.internal.store.stream.CommitStream;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The second level of the caches, which processes share. A key contains the database, the world and
 * the world's last commit. So any process's commit makes the earlier keys unreachable, and no
 * invalidation message can be lost.
 */
public final class SharedReads {
  private static final Logger LOG = LoggerFactory.getLogger(SharedReads.class);

  private static final int MAX_CHARACTERS = 1 << 20;

  /** What is kept, and for how long. */
  public enum Kind {
    INSTANCE(5),
    SCHEMA(30),
    QUERY(1);

    private final Duration life;

    Kind(int minutes) {
      this.life = Duration.ofMinutes(minutes);
    }
  }

  /** The entries of one kind for one state of a world. It is opened before the engine is read. */
  public final class Region {
    private final SharedCache cache;
    private final Kind kind;
    private final String world;
    private final long commit;
    private final long moment;
    private final String prefix;

    private Region(SharedCache cache, Kind kind, String world, long commit, long moment) {
      this.cache = cache;
      this.kind = kind;
      this.world = world;
      this.commit = commit;
      this.moment = moment;
      this.prefix =
          "%s:%s:%s:%s:"
              .formatted(
                  Ascii.toLowerCase(kind.name()),
                  tables.format().databaseId(),
                  URLEncoder.encode(world, UTF_8),
                  versions.get(commit));
    }

    /** That of the {@link ChangeClock} at which its entries were true. */
    public long moment() {
      return moment;
    }

    /** What is held for these subjects. A text that the reader cannot take counts as missing. */
    public <V> Map<String, V> get(List<String> subjects, Function<String, V> reader) {
      Map<String, String> held = cache.get(subjects.stream().map(this::key).toList());
      Map<String, V> values = new HashMap<>();
      for (String subject : subjects) {
        try {
          Optional.ofNullable(held.get(key(subject)))
              .map(reader)
              .ifPresent(value -> values.put(subject, value));
        } catch (RuntimeException e) {
          LOG.debug("An entry of the shared cache is damaged", e);
        }
      }
      return values;
    }

    /** Keeps nothing if the read has revealed a later commit, on which its plan did not rest. */
    public void put(Map<String, String> texts) {

      Duration life =
          Comparators.min(kind.life, clock.sharedLife().minusNanos(clock.now() - moment));
      if (life.toMillis() > 0 && settledCommit(world).equals(OptionalLong.of(commit))) {
        Map<String, String> entries = new HashMap<>();
        Maps.filterValues(texts, text -> text.length() <= MAX_CHARACTERS)
            .forEach((subject, text) -> entries.put(key(subject), text));
        cache.put(entries, life);
      }
    }

    private String key(String subject) {
      return prefix + Hashing.sha256().hashUnencodedChars(subject);
    }
  }

  private final Tables tables;
  private final CommitStream commits;
  private final ChangeClock clock;
  private final TopicVersions topics;
  private final Supplier<Optional<SharedCache>> caches;

  private final LoadingCache<Long, String> versions;

  public SharedReads(
      Tables tables,
      CommitStream commits,
      ChangeClock clock,
      TopicVersions topics,
      Supplier<Optional<SharedCache>> caches) {
    this.tables = tables;
    this.commits = commits;
    this.clock = clock;
    this.topics = topics;
    this.caches = caches;
    this.versions =
        Caffeine.newBuilder().maximumSize(1_000).executor(Runnable::run).build(commits::version);
  }

  /** Returns empty where there is no such cache, or this thread's request may not use one. */
  public Optional<Region> open(Kind kind, String world, ChangeClock.Request request) {
    Optional<SharedCache> cache = caches.get();
    // A request asks once for all its elements, and again for each statement.
    if (cache.isEmpty()
        || !tables.format().isPresent()
        || !clock.admitsShared(kind != Kind.INSTANCE, request)) {
      return Optional.empty();
    }
    long moment = clock.now();
    return settledCommit(world).stream()
        .mapToObj(commit -> new Region(cache.get(), kind, world, commit, moment))
        .findFirst();
  }

  /** The last commit to a world, if it is certain that reads see exactly that one. */
  private OptionalLong settledCommit(String world) {
    return topics.lastCommitTo(world).stream().filter(commits::isVisible).findFirst();
  }
}
