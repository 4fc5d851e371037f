package io.dorisgraph.internal.worlds;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.DorisServices;
import io.dorisgraph.GraphTest;
import io.dorisgraph.Oracle;
import io.dorisgraph.Samples;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.sql.plan.Column;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.BeforeEach;

/** The depots in the world main, with a short way to call the services on worlds. */
abstract class WorldFixture extends GraphTest {
  static final String FORK = "scenario/price-test";

  @Override
  protected Writers writers() {
    return Writers.EXCLUSIVE;
  }

  @BeforeEach
  void addDepots() {
    commit(Samples.DEPOTS);
  }

  GraphTraversalSource in(String world) {
    return g.with("world", world);
  }

  void commitIn(String world, String script) {
    Oracle.answers(in(world), script);
    graph.tx().commit();
  }

  /** Takes the parameters as names and values in turn. */
  @CanIgnoreReturnValue
  List<Map<String, Object>> call(String verb, Object... parameters) {
    return g.<Map<String, Object>>call("dorisgraph.world." + verb, ElementHelper.asMap(parameters))
        .toList();
  }

  void fork(String name, String parent) {
    DorisServices.fork(name).from(parent).on(g).iterate();
  }

  long head(String world) {
    return (Long) DorisServices.log(world).on(g).next().get("commit");
  }

  long rows(String from) {
    Column count = new Column("count", SqlType.INTEGER);
    return store()
        .tables()
        .engine()
        .query("SELECT COUNT(*) FROM " + from, List.of(count))
        .toList()
        .get(0)
        .integer(count);
  }

  static List<String> whole(GraphTraversalSource source) {
    return Oracle.answers(source, "g.union(V(), E())");
  }

  static Object bays(GraphTraversalSource source) {
    return source.V("oslo").values("bays").next();
  }

  /** The values under some keys, with null for those that a map lacks. */
  static Function<Map<String, Object>, Tuple> fields(String... keys) {
    return map -> Tuple.tuple(Stream.of(keys).map(map::get).toArray());
  }
}
