package io.dorisgraph.internal.store.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.dorisgraph.internal.layout.ExternalWriteException;
import io.dorisgraph.internal.layout.WriterPolicy;
import io.dorisgraph.internal.layout.stage.StagedVersions;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.store.read.ElementReader;
import io.dorisgraph.internal.store.stream.WorldChange;
import io.dorisgraph.internal.store.transaction.ChangeChunk;
import io.dorisgraph.internal.value.StoredProperty;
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
public final class OverwriteCheck {

  private OverwriteCheck() {}

  /** Throws {@link ExternalWriteException} unless all that the batch would replace is as it was. */
  public static void verify(ElementReader reader, WriterPolicy writers, List<WorldChange> parts) {
    for (WorldChange part : parts) {
      for (List<Change> some : Lists.partition(part.changes(), ChangeChunk.MAX_CHANGES)) {
        for (Entity entity : Entity.values()) {
          verify(reader, writers, reader.present(part.world()), entity, some);
        }
      }
    }
  }

  /** The same for the rows of a stage, whose origins are the fingerprints of those they replace. */
  public static void verify(StagedVersions staged, Entity entity) {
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
              throw new ExternalWriteException(
                  staged.world().name(), entity, replacement.row().id());
            }
          }
        });
  }

  /** Tells versions of a row apart, where the heap cannot hold them all. It is never negative. */
  public static long fingerprint(ElementRow row) {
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
      ElementReader reader,
      WriterPolicy writers,
      World world,
      Entity entity,
      List<Change> changes) {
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
          if (writers.startsFrom(requireNonNull(byId.get(stored.id())), stored)) {
            unchanged.add(stored.id());
          }
        });
    byId.forEach(
        (id, change) -> {
          if (change.before() == null ? present.contains(id) : !unchanged.contains(id)) {
            throw new ExternalWriteException(world.name(), entity, id);
          }
        });
  }
}
