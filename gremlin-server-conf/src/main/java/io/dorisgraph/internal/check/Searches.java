package io.dorisgraph.internal.check;

import com.google.common.collect.ImmutableList;
import io.dorisgraph.DorisServices;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The parts on search. Each index is first built from rows, and then follows a commit. */
record Searches(MirroredWorld mirror) {
  private static final int DOCUMENTS = 12;

  /** None is part of another, so that the reference can search with containing(). */
  private static final ImmutableList<String> WORDS =
      ImmutableList.of("pump", "valve", "leak", "seal", "rotor", "漏油");

  /** Hits are compared in any order, since scores differ between the engines. */
  void texts(RandomValues randomValues) {
    Rows rows = new Rows();
    for (int i = 0; i < DOCUMENTS; i++) {
      rows.vertex(
          "report" + i,
          "report",
          Map.of(Key.TEXT, String.join(" ", randomValues.shuffled(WORDS).subList(0, 3))));
    }
    mirror.commit(rows);
    DorisServices.createTextIndex("texts", Key.TEXT.stored()).on(mirror.g()).iterate();
    findWords(randomValues, "PUMP, leak", "any", "containing('pump').or(containing('leak'))");
    findWords(randomValues, "seal valve", "all", "containing('seal').and(containing('valve'))");
    findWords(randomValues, "漏油", "any", "containing('漏油')");
    mirror.commit(
        randomValues.fill(
            "g.V('report0').property(@text, 'rotor seal').V('report1', 'report2').drop()"));
    findWords(randomValues, "rotor seal", "phrase", "containing('rotor seal')");
    findWords(randomValues, "pump valve", "any", "containing('pump').or(containing('valve'))");
  }

  void vectors(RandomValues randomValues) {
    ScratchWorlds.checkMayDropTables(mirror.checker().store());
    List<Integer> places = randomValues.shuffled(IntStream.range(0, DOCUMENTS).boxed().toList());
    Rows rows = new Rows();
    for (int i = 0; i < DOCUMENTS; i++) {
      rows.vertex(
          "point" + i,
          "point",
          Map.of(
              Key.INT,
              places.get(i),
              Key.VECTOR,
              vector(places.get(i), 1 + randomValues.below(3))));
    }
    mirror.commit(rows);
    DorisServices.createVectorIndex("vectors", Key.VECTOR.stored(), 3).on(mirror.g()).iterate();
    int place = randomValues.below(DOCUMENTS);
    findNearest(randomValues, place, false);
    findNearest(randomValues, place, true);
    mirror.commit(g -> g.V().has("point", Key.INT.stored(), place).drop().iterate());
    findNearest(randomValues, place, false);
    mirror.ask(randomValues, "g.V().hasLabel('point').values(@vector)");
  }

  private void findWords(RandomValues randomValues, String query, String mode, String predicate) {
    mirror.compare(
        "g.call('dorisgraph.search.text', [query: '%s', mode: '%s', limit: 50]).select('element').id()"
            .formatted(query, mode),
        randomValues.fill("g.V().has('report', @text, " + predicate + ").id()"));
  }

  /** The target is nearer to one neighbour than to the other, so no two hits tie. */
  private void findNearest(RandomValues randomValues, int place, boolean exact) {
    double target = place + 0.25;
    mirror.compare(
        "g.call('dorisgraph.search.vector', [vector: %s, exact: %s, limit: 4]).select('element').id().fold()"
            .formatted(vector(target, 1), exact),
        randomValues.fill(
            "g.V().hasLabel('point').order().by(values(@int).math('abs(_ - "
                + target
                + ")')).limit(4).id().fold()"));
  }

  /** The places lie on an arc, so the cosine ranks them as their distance on a line does. */
  private static List<Double> vector(double place, int length) {
    return List.of(length * StrictMath.cos(place / 10), length * StrictMath.sin(place / 10), 0.0);
  }
}
