package io.dorisgraph.internal.server.request;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.layout.EngineFeature;
import io.dorisgraph.internal.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notes in the database which sessions have writes that are not committed. The protocol has no
 * "begin", so nothing else tells a server whether a session that it does not know is new, or has
 * lost its first half with a server that stopped.
 *
 * <p>A transaction pays one small write, after its first change, and none if it only reads. Marks
 * are removed later and many at a time: one that is left can fail a request, but lose nothing.
 */
final class SessionMarks {
  static final Duration SWEEP = Duration.ofSeconds(2);

  private static final Logger LOG = LoggerFactory.getLogger(SessionMarks.class);
  private static final String FOLDER = "session";
  private static final int MAX_REMOVED_AT_ONCE = 1_000;

  /** How long the mark of a client that never comes back is kept. */
  private static final Duration LIFE = Duration.ofDays(30);

  /** A mark's value is its time in microseconds, which tells it from a later one of its session. */
  record Mark(String name, long micros) {}

  private final Store store;
  private final AtomicLong lastMicros = new AtomicLong();
  private final Map<String, Long> released = new ConcurrentHashMap<>();

  /** All marks of an embedded database, which no other process can write. */
  private final Supplier<Map<String, Long>> embedded;

  private Instant nextExpiry = Instant.MIN;

  SessionMarks(Store store) {
    this.store = store;
    this.embedded =
        Suppliers.memoize(() -> new ConcurrentHashMap<>(store.positions().under(FOLDER)));
  }

  /** A hash, since a session's id is as good as a password to its transaction. */
  static String name(@Nullable String user, String session) {
    Hasher hasher = Hashing.sha256().newHasher();
    for (String part : List.of(requireNonNullElse(user, ""), session)) {
      hasher.putInt(part.length()).putUnencodedChars(part);
    }
    return FOLDER + "/" + hasher.hash();
  }

  Optional<Mark> find(String name) {
    if (!store.tables().format().isPresent()) {
      return Optional.empty();
    }
    // Read first, since a sweep may end between the two.
    Long gone = released.get(name);
    Optional<Long> stored =
        store.has(EngineFeature.MULTI_PROCESS)
            ? store.positions().of(name)
            : Optional.ofNullable(embedded.get().get(name));
    return stored.filter(micros -> !micros.equals(gone)).map(micros -> new Mark(name, micros));
  }

  /** The mark is durable when this returns. */
  Mark set(String name) {
    long now = micros(Instant.now());
    Mark mark = new Mark(name, lastMicros.updateAndGet(last -> Math.max(last + 1, now)));
    store.positions().set(name, mark.micros());
    if (!store.has(EngineFeature.MULTI_PROCESS)) {
      embedded.get().put(name, mark.micros());
    }
    return mark;
  }

  void release(Mark mark) {
    released.put(mark.name(), mark.micros());
  }

  /** Removes the marks that have been released, and once a day those that have expired. */
  synchronized void sweep() {
    try {
      if (!released.isEmpty() && Instant.now().isAfter(nextExpiry)) {
        long oldest = micros(Instant.now().minus(LIFE));
        Maps.filterValues(store.positions().under(FOLDER), micros -> micros < oldest)
            .forEach(released::putIfAbsent);
        nextExpiry = Instant.now().plus(Duration.ofDays(1));
      }
      for (List<Map.Entry<String, Long>> some :
          Iterables.partition(Map.copyOf(released).entrySet(), MAX_REMOVED_AT_ONCE)) {
        remove(ImmutableMap.copyOf(some));
      }
    } catch (DorisGraphException e) {
      LOG.debug("The marks of ended transactions stay until the next sweep", e);
    }
  }

  private void remove(Map<String, Long> marks) {
    store.positions().remove(marks);
    if (!store.has(EngineFeature.MULTI_PROCESS)) {
      marks.forEach(embedded.get()::remove);
    }
    marks.forEach(released::remove);
  }

  private static long micros(Instant time) {
    return ChronoUnit.MICROS.between(Instant.EPOCH, time);
  }
}
