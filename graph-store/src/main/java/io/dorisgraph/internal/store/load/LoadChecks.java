package io.dorisgraph.internal.store.load;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.layout.BulkWrite;
import io.dorisgraph.internal.layout.ExternalWriteException;
import io.dorisgraph.internal.layout.stage.StagedIds;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.value.Texts;
import java.util.Optional;
import java.util.function.Supplier;

/** Finds the staged rows that would repeat an id or leave an edge without an end. */
record LoadChecks(StagedIds ids, RowOrigins places) {

  /**
   * What is wrong with a row.
   *
   * @param refusal looks up the row's place, so it is asked only for a flaw that is reported
   */
  record Flaw(boolean repeatsVertex, Supplier<DorisGraphException> refusal) {}

  Optional<Flaw> first() {
    return repeated(Entity.VERTEX)
        .or(() -> taken(Entity.VERTEX))
        .or(() -> repeated(Entity.EDGE))
        .or(() -> taken(Entity.EDGE))
        .or(() -> dangling(Field.SOURCE_ID))
        .or(() -> dangling(Field.TARGET_ID));
  }

  /** Throws if another program has since removed an end of a new edge, or taken a new id. */
  void verifyAgain(BulkWrite.Publish load) {
    if (load.edges() > 0) {
      refuseAny(Entity.VERTEX, ids.findDangling(Field.SOURCE_ID));
      refuseAny(Entity.VERTEX, ids.findDangling(Field.TARGET_ID));
      refuseAny(Entity.EDGE, ids.findTaken(Entity.EDGE));
    }
    if (load.vertices() > 0) {
      refuseAny(Entity.VERTEX, ids.findTaken(Entity.VERTEX));
    }
  }

  private Optional<Flaw> repeated(Entity entity) {
    return ids.findRepeated(entity)
        .map(
            row ->
                new Flaw(
                    entity == Entity.VERTEX,
                    () ->
                        places.refusal(
                            ErrorCode.DUPLICATE_KEY,
                            row.origin(),
                            Field.ID,
                            "the %s id %s is also at %s"
                                .formatted(
                                    entity.noun(),
                                    Texts.quote(row.id()),
                                    places.describe(row.firstOrigin(), Field.ID)))));
  }

  private void refuseAny(Entity entity, Optional<StagedIds.Match> found) {
    if (found.isPresent()) {
      throw new ExternalWriteException(ids.world().name(), entity, found.get().id());
    }
  }

  private Optional<Flaw> taken(Entity entity) {
    return ids.findTaken(entity)
        .map(row -> flaw(ErrorCode.DUPLICATE_KEY, row, Field.ID, isTaken(entity, row.id())));
  }

  private Optional<Flaw> dangling(Field end) {
    return ids.findDangling(end)
        .map(row -> flaw(ErrorCode.INVALID_INPUT, row, end, isMissing(row.id())));
  }

  private Flaw flaw(ErrorCode code, StagedIds.Match row, Field field, String problem) {
    return new Flaw(false, () -> places.refusal(code, row.origin(), field, problem));
  }

  static String isTaken(Entity entity, String id) {
    return "the graph already has the %s %s".formatted(entity.noun(), Texts.quote(id));
  }

  static String isMissing(String id) {
    return "no vertex has the id %s, in these files or in the graph".formatted(Texts.quote(id));
  }
}
