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
record Commits(Twin twin) {
  /** Between them they read each row whole, and by filters on its plain JSON. */
  static final ImmutableList<String> EVERYTHING =
      ImmutableList.of(
          "g.V().elementMap()",
          "g.E().elementMap()",
          "g.V().has(@int, gt(0)).both().groupCount().by(@text)");

  void changes(Dice dice) {
    twin.commit(
        dice.fill(
            "g.addV('person').property(id, 'new').property(@text, $text).property(@real, $real)"
                + ".addE('knows').to(V('v0')).property(id, 'new').property(@text, $text)"));
    twin.commit(
        dice.fill(
            "g.V('v1', 'v2').property(@text, $text).property(@int, $int)"
                + ".outE().property(@real, $real)"));
    twin.commit(dice.fill("g.union(V('v3'), V('v4').properties(@text, @int), E('e1')).drop()"));
    twin.ask(dice, EVERYTHING);
    twin.commit(dice.fill("g.addV('again').property(id, 'v3').property(@text, 'once')"));
    // It must find that vertex, and not add another.
    twin.commit(dice.fill("g.mergeV([(T.label): 'again', @text: 'once']).property(@long, $long)"));
    twin.ask(dice, "g.V('v3').elementMap()", "g.V().groupCount().by(label)");
  }

  /** A few changes travel in each statement, and more go through staged tables. */
  void rollback(Dice dice) {
    Twin open = twin.copyFor(twin.g());
    for (String change : List.of("g.V('v5').drop()", "g.E().property(@int, 0)")) {
      Consumer<GraphTraversalSource> write = Twin.script(dice.fill(change));
      write.accept(twin.g());
      open.assume(write);
      open.ask(dice, "g.V().outE().groupCount().by(@int)");
    }
    twin.g().tx().rollback();
    twin.ask(dice, "g.V().outE().groupCount().by(@int)");
  }

  void conflict(Dice dice) {
    String loser = dice.fill("g.V('v6', 'v7').property(@text, 'lost')");
    String winner = dice.fill("g.V('v6').property(@text, 'won')");
    Twin.script(loser).accept(twin.g());
    Futures.join(
        CompletableFuture.runAsync(() -> twin.commit(winner), work -> new Thread(work).start()));
    if (commits()) {
      throw new Difference(
          loser + ", while another transaction commits " + winner,
          ErrorCode.WRITE_CONFLICT.name(),
          "a commit",
          List.of(),
          null);
    }
    twin.ask(dice, "g.V('v6', 'v7').values(@text)");
  }

  private boolean commits() {
    try {
      twin.g().tx().commit();
      return true;
    } catch (DorisGraphException e) {
      if (e.code() != ErrorCode.WRITE_CONFLICT) {
        throw e;
      }
      return false;
    }
  }
}
