package io.dorisgraph;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.dorisgraph.internal.sql.plan.Scan;
import java.util.List;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(
              location -> !location.contains("test-classes") && !location.contains("standin"))
          .importPackages("io.dorisgraph");

  @Test
  void packagesDependOnEachOtherOneWay() {
    slices().matching("io.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theDialectAndTheStoreKnowNoGremlinStep() {
    noClasses()
        .that()
        .resideInAnyPackage(
            internal(
                "value",
                "row",
                "sql..",
                "settings",
                "layout..",
                "store..",
                "worlds",
                "index",
                "search..",
                "admin"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "..gremlin.process.traversal.step..",
            "..gremlin.process.traversal.dsl..",
            "..gremlin.structure..")
        .check(CLASSES);
  }

  @Test
  void onlyThePackagesBelowGremlinKnowTinkerPopsSteps() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.dorisgraph.internal.gremlin.*")
        .should()
        .dependOnClassesThat(
            resideInAPackage("..traversal.step.(*)")
                .and(not(resideInAPackage("..step.util")))
                .and(assignableTo(Step.class)))
        .check(CLASSES);
  }

  @Test
  void theGraphPlanKnowsNeitherSqlNorTinkerPop() {
    noClasses()
        .that()
        .resideInAnyPackage(internal("plan.."))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.dorisgraph.internal.sql..", "org.apache.tinkerpop..")
        .check(CLASSES);
  }

  @Test
  void theLoweringReadsTablesOnlyThroughAGraphSource() {
    noClasses()
        .that()
        .resideInAnyPackage(internal("lowering.."))
        .should()
        .dependOnClassesThat(
            resideInAPackage("io.dorisgraph.internal.store..").or(equivalentTo(Scan.class)))
        .check(CLASSES);
  }

  @Test
  void aPlanKnowsNothingOfSqlText() {
    noClasses()
        .that()
        .resideInAnyPackage(
            internal(
                "sql.plan",
                "sql.rewrite",
                "lowering",
                "lowering.builder",
                "lowering.scalar",
                "source"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(internal("sql.dialect", "sql.render", "sql.connection..", "layout.."))
        .check(CLASSES);
  }

  @Test
  void theCoreDependsOnNoAdapterAndNoAdapterOnAnother() {
    for (String adapter : List.of("ontology", "kafka", "redis", "postgres", "lake")) {
      String[] own = {"io.dorisgraph.internal." + adapter, "io.dorisgraph." + adapter};
      classes()
          .that()
          .resideInAnyPackage(own)
          .should()
          .onlyHaveDependentClassesThat()
          .resideInAnyPackage(own)
          .check(CLASSES);
    }
  }

  @Test
  void onlyTheEngineTheDialectsAndThePostgresAdapterTouchJdbcAndSqlg() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            internal("sql.connection..", "sql.dialect", "sqlg", "parquet", "postgres"))
        .and()
        .doNotHaveSimpleName("DorisSqlg")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql..", "com.zaxxer..", "org.duckdb..", "org.umlg..")
        .check(CLASSES);
  }

  @Test
  void everyPackageIsCheckedForNulls() {
    assertThat(CLASSES)
        .allSatisfy(
            type ->
                assertThat(type.getPackage().isAnnotatedWith(NullMarked.class))
                    .as(type.getName())
                    .isTrue());
  }

  private static String[] internal(String... names) {
    return Stream.of(names).map(name -> "io.dorisgraph.internal." + name).toArray(String[]::new);
  }
}
