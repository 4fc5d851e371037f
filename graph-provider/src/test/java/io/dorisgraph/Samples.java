package io.dorisgraph;

import static java.util.stream.Collectors.joining;

import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.structure.Workspace;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** Small graphs for tests, as the scripts that make them. */
public final class Samples {
  /** Depots that ship to each other, the parts that they stock, and one key of mixed types. */
  public static final String DEPOTS =
      """
      g.addV('depot').property(id, 'oslo').property('name', 'Oslo').property('bays', 12).property('code', 7).as('oslo')
       .addV('depot').property(id, 'riga').property('name', 'Riga').property('bays', 4).property('code', '7').as('riga')
       .addV('depot').property(id, 'graz').property('name', 'Graz').property('bays', 9).property('code', 7.5d).as('graz')
       .addV('depot').property(id, 'cork').property('name', 'Cork').as('cork')
       .addV('part').property(id, 'bolt').property('name', 'Bolt').property('mass', 0.25d).as('bolt')
       .property(list, 'alias', 'pin').property(list, 'alias', 'peg')
       .addV('part').property(id, 'gear').property('name', 'Gear').property('mass', 1.5d)
       .property('since', datetime('2021-05-01T08:00:00+02:00')).as('gear')
       .addE('ships').from('oslo').to('riga').property(id, 's1').property('days', 3)
       .addE('ships').from('oslo').to('graz').property(id, 's2').property('days', 5)
       .addE('ships').from('riga').to('graz').property(id, 's3').property('days', 2)
       .addE('ships').from('graz').to('oslo').property(id, 's4').property('days', 6)
       .addE('ships').from('graz').to('cork').property(id, 's5').property('days', 8)
       .addE('stocks').from('oslo').to('bolt').property(id, 'k1')
       .addE('stocks').from('graz').to('bolt').property(id, 'k2')
       .addE('stocks').from('graz').to('gear').property(id, 'k3')
      """;

  /** For a FROM clause: 101 by 101 rows, with the texts {@code a.n} and {@code b.n}. */
  public static final String MANY_PAIRS =
      "(%1$s) a JOIN (%1$s) b ON TRUE"
          .formatted(
              IntStream.range(0, 101)
                  .mapToObj(i -> "SELECT '" + i + "' AS n")
                  .collect(joining(" UNION ALL ")));

  private Samples() {}

  /** Makes an empty world in the graph's database. */
  public static Graph newWorld(DorisGraph graph) {
    Workspace workspace = Workspace.of(graph);
    String name = UUID.randomUUID().toString();
    Database.of(graph).store().worldChanges(Author.UNKNOWN).create(name);
    return workspace.inWorld(name).graph();
  }

  /** Copies a graph, with the ids of its vertices and edges, and commits. */
  public static void copy(Graph source, Graph target) {
    copy(source, target, property -> new Object[0]);
  }

  /** Takes the key and value that give a vertex property its id, if it is to have one. */
  public static void copy(Graph source, Graph target, Function<Element, Object[]> idOf) {
    Map<Object, Vertex> copies = new HashMap<>();
    // Looking the ids up together saves a statement for each.
    IteratorUtils.count(target.vertices(ids(source.vertices())));
    IteratorUtils.count(target.edges(ids(source.edges())));
    source
        .vertices()
        .forEachRemaining(
            vertex -> {
              Vertex copy = target.addVertex(T.id, vertex.id().toString(), T.label, vertex.label());
              vertex
                  .properties()
                  .forEachRemaining(
                      property ->
                          ElementHelper.attachProperties(
                              copy.property(
                                  VertexProperty.Cardinality.list,
                                  property.key(),
                                  property.value(),
                                  idOf.apply(property)),
                              pairs(property)));
              copies.put(vertex.id(), copy);
            });
    source
        .edges()
        .forEachRemaining(
            edge ->
                ElementHelper.attachProperties(
                    copies
                        .get(edge.outVertex().id())
                        .addEdge(
                            edge.label(),
                            copies.get(edge.inVertex().id()),
                            T.id,
                            edge.id().toString()),
                    pairs(edge)));
    if (target.features().graph().supportsTransactions()) {
      target.tx().commit();
    }
  }

  private static Object[] pairs(Element element) {
    return ElementHelper.getProperties(element, false, false, Set.of());
  }

  private static Object[] ids(Iterator<? extends Element> elements) {
    return IteratorUtils.stream(elements).map(element -> element.id().toString()).toArray();
  }
}
