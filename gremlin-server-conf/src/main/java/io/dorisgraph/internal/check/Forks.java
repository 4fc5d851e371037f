package io.dorisgraph.internal.check;

import io.dorisgraph.DorisServices;
import io.dorisgraph.internal.worlds.ScratchNames;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** The parts on forks and history. None makes a tag, whose row would outlast the world. */
record Forks(MirroredWorld mirror, ScratchNames names) {
  void history(RandomValues randomValues) {
    List<Object> texts = randomValues.shuffled(Key.TEXT.pool());
    mirror.commit(new Rows().vertex("old", "thing", Map.of(Key.TEXT, texts.get(0))));
    mirror.commit(g -> g.V("old").property(Key.TEXT.stored(), texts.get(1)).iterate());
    mirror
        .checker()
        .expect(
            mirror.g(),
            randomValues.fill(
                "g.V('old').call('dorisgraph.history').select('after').select(@text).fold()"),
            List.of(List.of(texts.get(1), texts.get(0))));
  }

  void past(RandomValues randomValues) {
    if (!mirror.checker().store().writers().keepsPast()) {
      throw new SkippedException("tables with shared writers have no asOf");
    }
    MirroredWorld then =
        mirror.copyFor(mirror.g().with("asOf", mirror.checker().store().lastCommit()));
    mirror.commit(change(randomValues, "v8", "v9"));
    then.ask(randomValues, Commits.EVERYTHING);
  }

  void fork(RandomValues randomValues) {
    DorisServices.fork(names.fork()).on(mirror.g()).iterate();
    MirroredWorld fork = mirror.copyFor(mirror.checker().source(names.fork()));
    Consumer<GraphTraversalSource> change = change(randomValues, "v10", "v11");
    fork.commit(change);
    mirror.commit(randomValues.fill("g.V('v12').property(@text, 'after the fork')"));
    fork.ask(randomValues, Commits.EVERYTHING);
    mirror.ask(randomValues, "g.V().elementMap()");
    mirror.g().tx().rollback();
    DorisServices.merge(names.fork()).on(mirror.g()).iterate();
    mirror.assume(change);
    mirror.ask(randomValues, Commits.EVERYTHING);
  }

  private static Consumer<GraphTraversalSource> change(
      RandomValues randomValues, String updated, String dropped) {
    return MirroredWorld.script(
        randomValues.fill(
            "g.V('"
                + updated
                + "').property(@text, $text).addE('likes').to(V('v0')).property(id, 'from "
                + updated
                + "').V('"
                + dropped
                + "').drop()"));
  }
}
