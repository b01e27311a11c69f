<?xml version="1.0" encoding="UTF-8"?>
<!-- Names the jars of the local server. Neo4j is GPL-3, so Maven fetches it and no wheel carries it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>citeweight</groupId>
  <artifactId>local-server</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>${part.group}</groupId>
      <artifactId>${part.artifact}</artifactId>
      <version>${part.version}</version>
    </dependency>
  </dependencies>
</project>
