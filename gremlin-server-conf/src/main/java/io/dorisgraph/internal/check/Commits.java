package io.dorisgraph.internal.check;

import com.google.common.collect.ImmutableList;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.util.Futures;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** The parts on transactions. */
record Commits(MirroredWorld mirror) {
  /** Between them they read each row whole, and by filters on its plain JSON. */
  static final ImmutableList<String> EVERYTHING =
      ImmutableList.of(
          "g.V().elementMap()",
          "g.E().elementMap()",
          "g.V().has(@int, gt(0)).both().groupCount().by(@text)");

  void changes(RandomValues randomValues) {
    mirror.commit(
        randomValues.fill(
            "g.addV('person').property(id, 'new').property(@text, $text).property(@real, $real)"
                + ".addE('knows').to(V('v0')).property(id, 'new').property(@text, $text)"));
    mirror.commit(
        randomValues.fill(
            "g.V('v1', 'v2').property(@text, $text).property(@int, $int)"
                + ".outE().property(@real, $real)"));
    mirror.commit(
        randomValues.fill("g.union(V('v3'), V('v4').properties(@text, @int), E('e1')).drop()"));
    mirror.ask(randomValues, EVERYTHING);
    mirror.commit(randomValues.fill("g.addV('again').property(id, 'v3').property(@text, 'once')"));
    // It must find that vertex, and not add another.
    mirror.commit(
        randomValues.fill("g.mergeV([(T.label): 'again', @text: 'once']).property(@long, $long)"));
    mirror.ask(randomValues, "g.V('v3').elementMap()", "g.V().groupCount().by(label)");
  }

  /** A few changes travel in each statement, and more go through staged tables. */
  void rollback(RandomValues randomValues) {
    MirroredWorld open = mirror.copyFor(mirror.g());
    for (String change : List.of("g.V('v5').drop()", "g.E().property(@int, 0)")) {
      Consumer<GraphTraversalSource> write = MirroredWorld.script(randomValues.fill(change));
      write.accept(mirror.g());
      open.assume(write);
      open.ask(randomValues, "g.V().outE().groupCount().by(@int)");
    }
    mirror.g().tx().rollback();
    mirror.ask(randomValues, "g.V().outE().groupCount().by(@int)");
  }

  void conflict(RandomValues randomValues) {
    String loser = randomValues.fill("g.V('v6', 'v7').property(@text, 'lost')");
    String winner = randomValues.fill("g.V('v6').property(@text, 'won')");
    MirroredWorld.script(loser).accept(mirror.g());
    Futures.join(
        CompletableFuture.runAsync(() -> mirror.commit(winner), work -> new Thread(work).start()));
    if (commits()) {
      throw new MismatchException(
          loser + ", while another transaction commits " + winner,
          ErrorCode.WRITE_CONFLICT.name(),
          "a commit",
          List.of(),
          null);
    }
    mirror.ask(randomValues, "g.V('v6', 'v7').values(@text)");
  }

  private boolean commits() {
    try {
      mirror.g().tx().commit();
      return true;
    } catch (DorisGraphException e) {
      if (e.code() != ErrorCode.WRITE_CONFLICT) {
        throw e;
      }
      return false;
    }
  }
}
