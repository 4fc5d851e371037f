package io.dorisgraph.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.value.StoredProperty;
import io.dorisgraph.internal.value.Texts;
import io.dorisgraph.internal.value.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds the writes of other programs that a commit is about to overwrite. Doris has no row locks
 * and no conditional COMMIT, so the rows are read again when nothing but COMMIT is left to send. A
 * condition within an INSERT would be judged earlier, when that statement begins.
 */
final class OverwriteCheck {
  /** A row is no longer what the commit was planned on. The commit has been rolled back. */
  static final class Found extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String world;
    private final Entity entity;
    private final String id;

    Found(String world, Entity entity, String id) {
      this.world = world;
      this.entity = entity;
      this.id = id;
    }

    boolean hits(CommitRequest request) {
      return request.changesTo(world).stream()
          .anyMatch(change -> change.entity() == entity && change.id().equals(id));
    }

    DorisGraphException asConflict() {
      return new DorisGraphException(
          ErrorCode.WRITE_CONFLICT,
          "another program has just written or removed the %s %s; nothing was written, so run this again"
              .formatted(entity.noun(), Texts.quote(id)));
    }
  }

  private OverwriteCheck() {}

  /** Throws {@link Found} unless all that the batch would replace is as it was. */
  static void verify(ElementReader reader, WriteBatch batch) {
    batch.preconditions.forEach(Runnable::run);
    for (WriteBatch.Part part : batch.parts) {
      for (List<Change> some : Lists.partition(part.changes(), ChangeChunk.MAX_CHANGES)) {
        for (Entity entity : Entity.values()) {
          verify(reader, reader.present(part.world()), entity, some);
        }
      }
    }
  }

  /** The same for the rows of a stage, whose origins are the fingerprints of those they replace. */
  static void verify(StagedVersions staged, Entity entity) {
    staged.read(
        entity,
        versions -> {
          while (versions.hasNext()) {
            Set<Long> stored = new HashSet<>();
            while (versions.peek().isCommitted()) {
              stored.add(fingerprint(versions.next().row()));
            }
            StagedVersions.Version replacement = versions.next();
            if (!stored.contains(replacement.origin())) {
              throw new Found(staged.world().name(), entity, replacement.row().id());
            }
          }
        });
  }

  /** Tells versions of a row apart, where the heap cannot hold them all. It is never negative. */
  static long fingerprint(ElementRow row) {
    Hasher hasher = Hashing.murmur3_128().newHasher().putLong(row.commit());
    for (Field field : List.of(Field.LABEL, Field.SOURCE_ID, Field.TARGET_ID)) {
      hasher.putString(Values.identity(row.get(field)), UTF_8);
    }
    new TreeMap<>(row.attributes().asMap())
        .forEach(
            (key, values) ->
                hasher
                    .putString(Values.identity(key), UTF_8)
                    .putString(Values.identity(StoredProperty.asOneValue(values)), UTF_8));
    return hasher.hash().asLong() >>> 1;
  }

  private static void verify(
      ElementReader reader, World world, Entity entity, List<Change> changes) {
    Map<String, Change> byId =
        Maps.uniqueIndex(Iterables.filter(changes, each -> each.entity() == entity), Change::id);
    Set<String> present = new HashSet<>();
    Set<String> unchanged = new HashSet<>();
    reader.forEach(
        world,
        entity,
        Field.ID,
        byId.keySet(),
        stored -> {
          present.add(stored.id());
          if (ConflictCheck.startsFrom(requireNonNull(byId.get(stored.id())), stored, true)) {
            unchanged.add(stored.id());
          }
        });
    byId.forEach(
        (id, change) -> {
          if (change.before() == null ? present.contains(id) : !unchanged.contains(id)) {
            throw new Found(world.name(), entity, id);
          }
        });
  }
}
