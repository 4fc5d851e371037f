package io.dorisgraph.internal.check;

import io.dorisgraph.DorisServices;
import io.dorisgraph.internal.worlds.ScratchNames;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** The parts on forks and history. None makes a tag, whose row would outlast the world. */
record Forks(Twin twin, ScratchNames names) {
  void history(Dice dice) {
    List<Object> texts = dice.shuffled(Key.TEXT.pool());
    twin.commit(new Rows().vertex("old", "thing", Map.of(Key.TEXT, texts.get(0))));
    twin.commit(g -> g.V("old").property(Key.TEXT.stored(), texts.get(1)).iterate());
    twin.judge()
        .expect(
            twin.g(),
            dice.fill("g.V('old').call('dorisgraph.history').select('after').select(@text).fold()"),
            List.of(List.of(texts.get(1), texts.get(0))));
  }

  void past(Dice dice) {
    if (!twin.judge().store().writers().keepsPast()) {
      throw new Skipped("tables with shared writers have no asOf");
    }
    Twin then = twin.copyFor(twin.g().with("asOf", twin.judge().store().lastCommit()));
    twin.commit(change(dice, "v8", "v9"));
    then.ask(dice, Commits.EVERYTHING);
  }

  void fork(Dice dice) {
    DorisServices.fork(names.fork()).on(twin.g()).iterate();
    Twin fork = twin.copyFor(twin.judge().source(names.fork()));
    Consumer<GraphTraversalSource> change = change(dice, "v10", "v11");
    fork.commit(change);
    twin.commit(dice.fill("g.V('v12').property(@text, 'after the fork')"));
    fork.ask(dice, Commits.EVERYTHING);
    twin.ask(dice, "g.V().elementMap()");
    twin.g().tx().rollback();
    DorisServices.merge(names.fork()).on(twin.g()).iterate();
    twin.assume(change);
    twin.ask(dice, Commits.EVERYTHING);
  }

  private static Consumer<GraphTraversalSource> change(Dice dice, String updated, String dropped) {
    return Twin.script(
        dice.fill(
            "g.V('"
                + updated
                + "').property(@text, $text).addE('likes').to(V('v0')).property(id, 'from "
                + updated
                + "').V('"
                + dropped
                + "').drop()"));
  }
}
