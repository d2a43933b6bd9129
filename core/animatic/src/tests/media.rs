//! Photographs, clips and props.
